"""What a run needs from outside: settings, the checked model call, search and storage."""
