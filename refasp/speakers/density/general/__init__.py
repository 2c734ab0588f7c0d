"""The `general` model, whose weights attach to kinds of attribute and so suit any domain."""
