"""What every other folder needs, and none of which is about referring expressions."""
