"""What the side panel of Explore and Words says about a term, a document, a class or a change."""
