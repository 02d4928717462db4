/* Lists the students and their grades. */
const list = document.createElement("ul");
for (const line of document.getElementById("records").textContent.split("\n")) {
    const record = line ? JSON.parse(line) : {};
    if (record.type === "sheet")
        list.appendChild(document.createElement("li")).append(`${record.name}: ${record.grade}`);
}
document.getElementById("view").append(list);
