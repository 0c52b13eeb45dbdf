"""Tags for Django's own template language, which the admin and allauth are written in."""
