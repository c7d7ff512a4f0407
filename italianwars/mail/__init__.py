"""The post, through the GM's own mailbox. Nothing else in the package uses the network.

`due` lists what should go and `sending` sends it, by the `log`. `fetching` brings in what
`sorting` takes for the campaign's. `watching` does both, over `servers`.
"""
