"""The rules speak in events and decisions. These modules put them into English."""
