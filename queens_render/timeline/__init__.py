"""Which steps are shown, for how long, and with what words. No pixels."""
