"""The model that Quire runs itself: choosing it, downloading it and serving it."""
