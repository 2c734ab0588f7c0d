"""Questions that need no enumeration: what follows, what can be named, what is spare."""
