"""The scenes of the published corpora."""
