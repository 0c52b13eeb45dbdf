"""The site as a whole: its profile, its log and its backups."""
