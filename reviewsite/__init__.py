"""The deployment: settings, addresses, accounts and the processes that serve them."""
