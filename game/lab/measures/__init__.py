"""What can be measured of one seed's map."""
