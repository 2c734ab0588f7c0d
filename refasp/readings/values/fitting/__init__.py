"""The forms that get the fewest labelled points wrong."""
