"""From a want and a mind to the cheapest plan, found by Fast Downward."""
