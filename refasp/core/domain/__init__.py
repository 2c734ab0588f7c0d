"""The scene, with a reader and a writer for each file format."""
