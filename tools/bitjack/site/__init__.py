"""Makes the web page. Its TypeScript is in tools/web/, and the Python that it runs in page/."""
