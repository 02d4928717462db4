// Does what its input says: answers, crashes, fills the memory or recurses.
package moods.of.mine

public class Unrelated // Java would name the file after it

fun recurse(): Int = recurse() + 1

fun main() {
    when (val mood = readLine()!!.trim()) {
        "right" -> println(listOf(mood).sortedWith(java.util.Comparator.naturalOrder())[0])
        "crash" -> println(emptyList<Int>().first())
        "fill" -> println(Array(512) { ByteArray(1 shl 20) }.size)
        else -> recurse()
    }
}
