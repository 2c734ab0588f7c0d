"""A form with the same value as another in every scene: in a normal form, or as short as can be."""
