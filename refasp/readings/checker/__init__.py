"""The reading that checks certificates, with the standard library alone."""
