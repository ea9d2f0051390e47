"""One file a scene: the only place where time and drawing meet."""
