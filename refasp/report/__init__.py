"""Pictures: the scene as SVG, the HTML report, and plots."""
