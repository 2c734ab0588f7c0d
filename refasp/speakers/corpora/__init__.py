"""What people said of scenes, as forms."""
