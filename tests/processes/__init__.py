"""Real servers and sites, started by the tests on free loopback ports."""
