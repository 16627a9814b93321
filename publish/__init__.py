"""What people read: explanations in words, the HTML report and JUnit XML."""
