"""Questions about a whole logic: its operators' laws and definitions, and where two logics part."""
