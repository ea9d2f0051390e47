"""A file or a folder for each kind of scene, which a function makes from typed values."""
