"""All that a logic can say of a scene, and how two logics differ in that."""
