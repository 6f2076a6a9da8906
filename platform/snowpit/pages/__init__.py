"""What every page shares: the frame, styles, error pages, template tags and shortcuts for views."""
