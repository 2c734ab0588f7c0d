from refasp.cli.app import launch

launch()
