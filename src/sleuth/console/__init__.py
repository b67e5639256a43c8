"""The prompt and the panes as plain data, shared by the Textual app and by plain mode."""
