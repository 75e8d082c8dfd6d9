"""The Django app: live tables, their store, the API and the admin."""
