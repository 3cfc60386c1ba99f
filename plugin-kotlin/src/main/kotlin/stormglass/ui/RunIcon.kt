package stormglass.ui

import java.awt.Component
import java.awt.Graphics
import java.awt.Graphics2D
import java.awt.RenderingHints
import javax.swing.Icon

/** A green triangle, as the IDE shows beside its own tests. */
object RunIcon : Icon {
    override fun getIconWidth() = 12

    override fun getIconHeight() = 12

    override fun paintIcon(component: Component?, graphics: Graphics, x: Int, y: Int) {
        val copy = graphics.create() as Graphics2D
        copy.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON)
        copy.color = Marks.CLEAN
        copy.fillPolygon(intArrayOf(x + 2, x + 11, x + 2), intArrayOf(y + 1, y + 6, y + 11), 3)
        copy.dispose()
    }
}
