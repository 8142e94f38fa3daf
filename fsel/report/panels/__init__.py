"""What the pick map's side panel says about a term, a document, a class or a change."""
