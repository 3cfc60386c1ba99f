package stormglass.ide

import org.junit.Assert.assertEquals
import org.junit.Rule
import org.junit.Test
import org.junit.rules.TemporaryFolder

class OutsideFilesTest {
    @get:Rule
    val top = TemporaryFolder()

    @Test
    fun aConfigurationFurtherUpCountsOnlyWithinTheRepositoryAndIfTheProjectHasNone() {
        top.newFile("stormglass.toml").writeText("above")
        val project = top.newFolder("repository", "module").path
        assertEquals(listOf("above"), outsideFiles(project, emptyList()).values.toList())
        assertEquals(0, outsideFiles(project, listOf("$project/stormglass.toml")).size)
        top.newFolder("repository", ".git")
        assertEquals(0, outsideFiles(project, emptyList()).size)
    }
}
