package stormglass.ui

import stormglass.ROOT
import stormglass.ide.onUiThread
import java.awt.Component
import java.awt.Container
import java.awt.image.BufferedImage
import javax.imageio.ImageIO
import javax.swing.JComponent

fun descendants(top: Component): List<Component> =
    listOf(top) + (top as? Container)?.components.orEmpty().flatMap(::descendants)

fun screenshot(shown: JComponent, name: String) = onUiThread {
    shown.setSize(1100, 460)
    repeat(2) { descendants(shown).forEach(Component::doLayout) }
    val image = BufferedImage(shown.width, shown.height, BufferedImage.TYPE_INT_RGB).apply { shown.paint(graphics) }
    ImageIO.write(image, "png", ROOT.resolve("target/plugin/screenshots").apply { mkdirs() }.resolve("$name.png"))
}
