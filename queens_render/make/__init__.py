"""What each command makes: it builds scenes, and publishes them. One file a command."""
