// Streamlit sends this file with every element. The rest is fetched once.
export default async function (component) {
  const { mount } = await import(new URL(component.data.files + "mount.js", document.baseURI))
  return mount(component)
}
