"""Watch mode: monsters reading their boards, and generators at work."""
