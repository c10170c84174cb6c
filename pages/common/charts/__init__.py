"""Charts as plain data, which `theme.chart` hands to the Apache ECharts that Streamlit ships."""
