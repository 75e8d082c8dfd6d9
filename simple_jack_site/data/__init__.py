"""The data folder and the database as a whole: locks, upgrades and backups."""
