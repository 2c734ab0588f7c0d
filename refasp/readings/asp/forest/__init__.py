"""The engine that packs all of Z into one ground program."""
