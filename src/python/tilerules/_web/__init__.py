"""What the web page asks of the package. The page itself knows no rule, and judges nothing."""
