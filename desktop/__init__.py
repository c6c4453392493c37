"""Quire's window: PySide6 on qasync. It presents the engine's events and holds no logic of its own."""
