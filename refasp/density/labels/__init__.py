"""What people said in a scene, as forms to learn from and to test on."""
