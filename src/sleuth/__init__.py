"""Play, debug and export detective stories."""
