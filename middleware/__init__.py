"""What Surefoot adds to LangChain's agent. Each piece works in anyone's `create_agent`."""
