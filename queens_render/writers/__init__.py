"""One file a format. Writers get frames and text, and know nothing of queens."""
