// Streamlit sends this file with every element. The rest is fetched once.
export default async function (component) {
  const data = JSON.parse(new TextDecoder().decode(component.data))
  const { mount } = await import(new URL(data.files + "mount.js", document.baseURI))
  return mount({ ...component, data })
}
