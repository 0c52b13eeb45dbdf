"""How long a request's writes wait for a lock. Jobs and commands wait as long as it takes."""
