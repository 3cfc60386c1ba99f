package stormglass.ide

import com.intellij.ide.util.PropertiesComponent

/** A core has the IDE's store of settings only as an abstract class. The plugin keeps nothing but strings in it. */
@Suppress("OVERRIDE_DEPRECATION")
class StoredProperties : PropertiesComponent() {
    private val values = HashMap<String, String?>()

    override fun getValue(name: String) = values[name]

    override fun setValue(name: String, value: String?) = values.set(name, value)

    override fun unsetValue(name: String): Nothing = unused()

    override fun isValueSet(name: String): Nothing = unused()

    override fun setValue(name: String, value: String?, defaultValue: String?): Nothing = unused()

    override fun setValue(name: String, value: Float, defaultValue: Float): Nothing = unused()

    override fun setValue(name: String, value: Int, defaultValue: Int): Nothing = unused()

    override fun setValue(name: String, value: Boolean, defaultValue: Boolean): Nothing = unused()

    override fun getValues(name: String): Nothing = unused()

    override fun setValues(name: String, values: Array<String>?): Nothing = unused()

    override fun getList(name: String): Nothing = unused()

    override fun setList(name: String, values: Collection<String>?): Nothing = unused()

    override fun updateValue(name: String, newValue: Boolean): Nothing = unused()

    private fun unused(): Nothing = throw UnsupportedOperationException()
}
