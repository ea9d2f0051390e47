"""The only place where the stages meet: a trace and options in, files out."""
