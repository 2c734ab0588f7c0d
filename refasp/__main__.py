from refasp.cli.launch import launch

launch()
