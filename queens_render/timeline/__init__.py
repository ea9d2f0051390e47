"""Which steps are shown, and for how long. No pixels."""
