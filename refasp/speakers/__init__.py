"""What people say: corpora, the models that learn from them, and experiments."""
