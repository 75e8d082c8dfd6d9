"""What the HTTP routes and the sockets share: the request's scope, its guest, errors and downloads."""
