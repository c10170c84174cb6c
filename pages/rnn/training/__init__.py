"""What the views Train and Compare are made of: settings, kept results, work, figures and notebooks."""
