"""What English can say, and how that is carried to and from the forms of a logic."""
